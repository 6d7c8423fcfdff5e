"""The facts, drafts, records, messages and errors that the layers share."""

from ledger.model.drafts import *
from ledger.model.errors import *
from ledger.model.facts import *
from ledger.model.forecasts import *
from ledger.model.messages import *
from ledger.model.records import *
