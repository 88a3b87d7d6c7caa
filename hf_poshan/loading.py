"""What both models add to `from_pretrained` and `save_pretrained`."""

import inspect
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from transformers import PreTrainedModel
from transformers.dynamic_module_utils import get_relative_import_files
from transformers.utils import cached_file

from .paths import copy, inside

_HUB_OPTIONS = ("cache_dir", "local_files_only", "revision", "subfolder", "token")


class WholeModel(PreTrainedModel):
    """Loads with every weight, and saves with its code and the files that its config lists as `companions`.

    Those are the rest of an exported folder: the tokenizer, `decision.json` and the verifiers.
    """

    auto_map: ClassVar[dict[str, str]]
    _origin: dict[str, Any] | None = None

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """As in transformers, but a missing weight is an error instead of fresh noise."""
        name, wanted = pretrained_model_name_or_path, kwargs.pop("output_loading_info", False)
        loaded: Any = super().from_pretrained(name, *args, output_loading_info=True, **kwargs)
        model, info = loaded
        if missing := sorted(info["missing_keys"]):
            raise OSError(f"the saved model lacks {len(missing)} of its weights, such as {missing[0]}")
        if name is not None:
            place = str(Path(name).resolve() if Path(name).is_dir() else name)
            model._origin = {"path_or_repo_id": place, **{k: kwargs[k] for k in _HUB_OPTIONS if k in kwargs}}
        return (model, info) if wanted else model

    def home(self) -> Path | None:
        """The folder that this model was loaded from, with its companions fetched if it is on the Hub."""
        if self._origin is None:
            return None
        names = ("config.json", *inside(getattr(self.config, "companions", [])))
        files = [cached_file(filename=name, **self._origin) for name in names]
        return Path(str(files[0])).parent

    def save_pretrained(self, save_directory: str | PathLike[str], *args: Any, **kwargs: Any) -> Any:
        home = self.home() if getattr(self.config, "companions", None) else None
        if home is None:
            self.config.companions = []
        for name in self.config.companions if home else ():
            copy(Path(str(home), name), Path(save_directory, name))
        self.save_code(Path(save_directory))
        return super().save_pretrained(save_directory, *args, **kwargs)

    def save_code(self, folder: Path) -> None:
        """Write the files that `trust_remote_code` runs, and name their classes in the config."""
        module = self.auto_map["AutoModel"].partition(".")[0]
        code = Path(inspect.getfile(WholeModel)).with_name(f"{module}.py")
        for file in (code, *map(Path, get_relative_import_files(code))):
            copy(file, folder / file.name)
        self.config.auto_map = dict(self.auto_map)
