"""The other ways in which a graph can pause. The README of the test backends says what each does."""

import functools
from collections.abc import Callable

from agent import interrupt_on
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.types import interrupt
from model import model

from bank import close_account, transfer_funds

TOOLS = [transfer_funds, close_account]

per_call = create_agent(model, TOOLS, middleware=[HumanInTheLoopMiddleware(interrupt_on, interrupt_mode="per_call")])


def asking(run: Callable[..., dict]) -> Callable[..., dict | str]:
    """The tool, behind an `interrupt()` that takes any true value for a yes."""

    @functools.wraps(run)
    def ask_first(**args: object) -> dict | str:
        return run(**args) if interrupt({"question": f"Run {run.__name__}?", **args}) else "Not run."

    return ask_first


if_answer = create_agent(model, [asking(tool) for tool in TOOLS])
