"""What ``validation`` lends to the other packages, besides its public names."""

from ._audit import report_on

__all__ = ["report_on"]
