"""The small trial model that Meno runs itself when no other is configured."""

from gateway.local.model import LocalModel
from gateway.local.plan import DEFAULT_MODEL, MODELS
from gateway.local.status import Stage, Status

__all__ = ["DEFAULT_MODEL", "MODELS", "LocalModel", "Stage", "Status"]
