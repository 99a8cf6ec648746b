"""The two tools, their ledger and the scripted model's behaviour, shared by every Python server."""

import json
import math
import os
import re
import time
from dataclasses import dataclass, field
from uuid import uuid4

CONFIRM_FROM = 100
MODEL_ERROR = "Scripted model failure"
REQUESTS = re.compile(r"transfer \$(\d+(?:\.\d+)?) to (\w+)|close account (\w+)", re.IGNORECASE)

# Opened once, since some servers forbid opening a file inside their event loop.
_ledger = os.open(os.environ.get("BANK_LEDGER", os.devnull), os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def _record(tool: str, **args: object) -> None:
    os.write(_ledger, f"{json.dumps({'tool': tool, 'args': args})}\n".encode())


def transfer_funds(amount: float, recipient: str) -> dict:
    """Transfers money to a recipient."""
    if recipient == "Nobody":
        raise ValueError("Unknown recipient")
    _record("transfer_funds", amount=amount, recipient=recipient)
    if recipient == "Slowpoke":
        time.sleep(0.6)
    return {"result": f"Transferred ${amount:g} to {recipient}."}


def close_account(account_id: str) -> dict:
    """Closes an account."""
    _record("close_account", account_id=account_id)
    return {"result": f"Account {account_id} closed."}


@dataclass
class Call:
    name: str
    args: dict
    id: str = field(default_factory=lambda: f"call-{uuid4().hex[:8]}")


@dataclass
class Step:
    """What the model says and calls. With `fail`, it throws after its text."""

    text: str
    calls: list[Call] = field(default_factory=list)
    fail: bool = False


def scripted_step(user_text: str, results: list[dict]) -> Step:
    """One step of the stand-in for a language model.

    `results` holds the `{tool, output}` of the tool results that end the prompt, if any. They are echoed, so the reply
    shows exactly what the model was told.
    """
    if results:
        return Step(f"Tool results: {json.dumps(results, default=str)[:2000]}", fail="then fail" in user_text.lower())
    if user_text.lower().startswith("fail"):
        return Step("Starting to answer", fail=True)
    calls = [
        Call("transfer_funds", {"amount": json.loads(amount), "recipient": recipient})
        if amount
        else Call("close_account", {"account_id": account_id})
        for amount, recipient, account_id in REQUESTS.findall(user_text)
    ]
    return Step("Working on it." if calls else "Hello! I can transfer funds and close accounts.", calls)


def pieces(text: str) -> list[str]:
    """Splits text in three, so that every reply streams as several deltas."""
    size = math.ceil(len(text) / 3) or 1
    return [text[start : start + size] for start in range(0, len(text), size)]
