"""POSHAN in transformers: text to tensors, and the "headline-incongruence" pipeline, registered on import."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from transformers import AutoModelForSequenceClassification, BatchEncoding, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from hf_poshan.batching import collate
from hf_poshan.runtime.folders import locate, tokenizer_folder
from hf_poshan.runtime.storage import load_config

from .checking.checker import GROUP_STORIES, Checker
from .checking.facts.numbers.inputs import InputMaker
from .checking.facts.numbers.reader import ExactReader, model_errors
from .errors import InputError
from .readers.stories.records import display_text
from .types import CheckOptions, Story, valid_threshold

__all__ = ["HeadlineIncongruencePipeline", "PoshanProcessor"]


class PoshanProcessor:
    """Headlines and bodies to the padded tensors that the model takes."""

    def __init__(self, inputs: InputMaker) -> None:
        self._inputs = inputs

    @classmethod
    def from_pretrained(cls, name: str | Path) -> "PoshanProcessor":
        with model_errors():
            folder = locate(name)
            config = load_config(folder)
            return cls(InputMaker(config, tokenizer_folder(folder, config)))

    def __call__(self, headlines: str | Sequence[str], bodies: str | Sequence[str]) -> BatchEncoding:
        headlines, bodies = (
            [texts] if isinstance(texts, str) else list(texts) for texts in (headlines, bodies)
        )
        if not headlines or len(headlines) != len(bodies):
            raise InputError(f"give one body for each headline, not {len(bodies)} for {len(headlines)}")
        pairs = list(zip(headlines, bodies, strict=True))
        for place, pair in enumerate(pairs):
            Story(*pair, place=f"pair {place}").validate()
        return BatchEncoding(collate([prepared.arrays for prepared in self._inputs(pairs)]))


class HeadlineIncongruencePipeline(Pipeline):
    """Takes `{"text": headline, "text_pair": body}`, or many, and `threshold`, `strict` and `summary`.

    With `whole_story`, a pair may also have `"display": {field: text}`.
    Gives a line of `poshan check --format jsonl`, without `id` and `headline`: `score` is the probability of
    "incongruent" whichever the label.
    """

    _load_tokenizer = _load_processor = _load_feature_extractor = False  # type: ignore[assignment]
    _load_image_processor = _load_video_processor = False  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        model: Any = self.model
        home = model.home()
        with model_errors():
            self._folder = tokenizer_folder(home or locate("fast"), model.config)
        reader = ExactReader(model, InputMaker(model.config, self._folder))
        self._checker = Checker.from_reader(reader, home or "fast", CheckOptions())

    def save_pretrained(self, save_directory: str | PathLike[str], **kwargs: Any) -> None:
        """The whole model and its tokenizer. The base class would copy this package in as remote code."""
        self.model.save_pretrained(save_directory, **kwargs)
        for file in self._folder.glob("tokenizer*.json"):
            Path(save_directory, file.name).write_bytes(file.read_bytes())

    def _sanitize_parameters(  # type: ignore[override]
        self,
        threshold: float | None = None,
        strict: bool | None = None,
        summary: bool | None = None,
        whole_story: bool | None = None,
    ) -> tuple[dict[str, Any], ...]:
        """What a call leaves out stays as the pipeline was built."""
        given = {"threshold": threshold and valid_threshold(threshold), "strict": strict, "summary": summary}
        given["whole_story"] = whole_story
        return {}, {name: value for name, value in given.items() if value is not None}, {}

    def preprocess(self, pair: Any) -> Story:  # type: ignore[override]
        if not isinstance(pair, Mapping) or not {"text", "text_pair"} <= pair.keys():
            raise InputError('give {"text": headline, "text_pair": body}, or a list of them')
        return Story(pair["text"], pair["text_pair"], display=display_text({"display": pair.get("display")}))

    def _forward(self, story: Story, **options: Any) -> Any:  # type: ignore[override]
        return self._verdicts([story], **options)[0]

    def postprocess(self, verdict: Any) -> dict[str, Any]:  # type: ignore[override]
        return {key: value for key, value in verdict.to_dict().items() if key not in ("id", "headline")}

    def get_iterator(
        self, inputs: Iterable[Any], workers: int, batch_size: int, before: Any, during: Any, after: Any
    ) -> Iterator[dict[str, Any]]:
        """The checker batches by length itself; the base class can only pad tensors of one or two axes."""
        stories = map(self.preprocess, inputs)
        while group := list(islice(stories, GROUP_STORIES)):
            yield from map(self.postprocess, self._verdicts(group, **during))

    def _verdicts(self, stories: list[Story], **options: Any) -> list[Any]:
        return self._checker.check_valid(stories, CheckOptions(**options))


PIPELINE_REGISTRY.register_pipeline(
    "headline-incongruence",
    pipeline_class=HeadlineIncongruencePipeline,
    pt_model=AutoModelForSequenceClassification,
    type="text",
)
