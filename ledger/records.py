"""The records that the API returns."""

from ledger.model.forecasts import *
from ledger.model.records import *
