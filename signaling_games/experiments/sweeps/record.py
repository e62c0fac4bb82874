"""What a sweep's folder records of its plan, so that it resumes only as the same sweep."""

import json
import re
from typing import Any

from signaling_games.experiments.sweeps.runs import Plan
from signaling_games.experiments.sweeps.until import SINCE_CHECK
from signaling_games.fingerprint import Code, describe, digest


def settings_of(plan: Plan, code: Code) -> dict[str, Any]:
    """The plan's arguments, and a digest of the user's code with all that it reads.

    In the folder's format, `success` in `until` counts from the latest stop in the run, unless
    `until_counts` says otherwise. Without curves, that stop is the check before.
    """
    settings = describe(vars(plan)) | {"code": digest(code.parts)}
    if isinstance(plan.until, str) and SINCE_CHECK in plan.until:
        settings["until"] = plan.until.replace(SINCE_CHECK, "success")
        if plan.curves is not None:
            settings["until_counts"] = "since the last check"
    elif plan.until is not None and reads_success(plan):
        settings["until_counts"] = "from round 0"
    return settings


def reads_success(plan: Plan) -> bool:
    """Whether `until` may depend on the observed `success`, also through a user's own measure."""
    behind = [describe(plan.until), Code(plan.until, plan.model).parts]
    return bool(re.search(r"\bsuccess\b", json.dumps(behind)))
