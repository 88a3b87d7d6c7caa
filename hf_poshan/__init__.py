"""The POSHAN model for transformers. Importing this package registers it with the Auto classes."""

from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification

from .configuration_poshan import PoshanConfig
from .modeling_poshan import PoshanForSequenceClassification, PoshanModel, PoshanOutput

__all__ = ["PoshanConfig", "PoshanForSequenceClassification", "PoshanModel", "PoshanOutput"]

AutoConfig.register(PoshanConfig.model_type, PoshanConfig)
AutoModel.register(PoshanConfig, PoshanModel)
AutoModelForSequenceClassification.register(PoshanConfig, PoshanForSequenceClassification)
