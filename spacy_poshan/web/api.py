"""The JSON API. Its answers are the lines that the commands write with `--format jsonl`."""

import json
from typing import Any

from fastapi import APIRouter, Request, Response

from .models import Models
from .requests import many_stories, one_story, read_json, transcript

_TEXT = {"type": "string"}
_STORY = {
    "type": "object",
    "required": ["headline", "body"],
    "properties": {"headline": _TEXT, "body": _TEXT, "id": {"type": ["string", "integer", "null"]}},
}
_TRANSCRIPT = {
    "type": "object",
    "required": ["text"],
    "properties": {"text": _TEXT, "top": {"type": "integer", "minimum": 1}},
}
_ERRORS: dict[int | str, dict[str, Any]] = {
    400: {"description": 'Not JSON. Every error is `{"error": "the cause"}`.'},
    413: {"description": "Too many bytes or stories."},
    422: {"description": "A missing, empty or overlong text."},
}


def json_response(content: object, status: int = 200) -> Response:
    """In ASCII, which can carry even a broken character that an error quotes."""
    return Response(json.dumps(content), status, media_type="application/json")


def api_routes(models: Models) -> APIRouter:
    router = APIRouter()

    @router.get("/health")
    async def health() -> Response:
        """Answers at once, even while a model is busy."""
        return json_response({"status": "ok"})

    @router.post(
        "/v1/check",
        responses=_ERRORS,
        openapi_extra=_takes({"oneOf": [_STORY, {"type": "array", "items": _STORY}]}),
    )
    async def check(request: Request) -> Response:
        """A verdict for a story. For a list, a list in the same order, with `{id, error}` for a bad story."""
        payload = await read_json(request)
        if isinstance(payload, list):
            return json_response([result.to_dict() for result in await models.check(many_stories(payload))])
        (result,) = await models.check([one_story(payload)])
        return json_response(result.to_dict())

    @router.post("/v1/rank", responses=_ERRORS, openapi_extra=_takes(_TRANSCRIPT))
    async def rank(request: Request) -> Response:
        """The sentences of a transcript or article, with those that most deserve a fact check first."""
        text, top = transcript(await read_json(request))
        return json_response([claim.to_dict() for claim in (await models.rank(text))[:top]])

    return router


def _takes(schema: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
