"""What a picture is made of."""

from typing import Any

Part = dict[str, Any]  # it goes to the browser as JSON
