from tests.rules.adapters.thresholds import Adapter

__all__ = ["Adapter"]
