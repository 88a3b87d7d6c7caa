"""The ASGI application: the API, the page, and one shape for every error."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ..errors import InputError
from .api import api_routes, json_response
from .models import Models
from .page import page_routes


def create_app(models: Models) -> FastAPI:
    # FastAPI's documentation pages are off because they load scripts from other hosts.
    app = FastAPI(title="POSHAN", version=version("spacy-poshan"), docs_url=None, redoc_url=None)
    app.include_router(api_routes(models))
    app.include_router(page_routes(models))
    for error in (HTTPException, InputError, ClientDisconnect):
        app.add_exception_handler(error, _refuse)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return json_response({"error": str(error)}, 422)
    response = json_response({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response
