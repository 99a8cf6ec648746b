"""The other ways in which a graph can pause. The README of the test backends says what each does."""

import functools
import json
from collections.abc import Callable

from agent import agent, interrupt_on
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from model import model

from bank import close_account, transfer_funds

TOOLS = [transfer_funds, close_account]

per_call = create_agent(model, TOOLS, middleware=[HumanInTheLoopMiddleware(interrupt_on, interrupt_mode="per_call")])

STRICT = {
    "transfer_funds": {"allowed_decisions": ["edit", "respond"]},
    "close_account": {"allowed_decisions": ["approve"]},
}
strict = create_agent(model, TOOLS, middleware=[HumanInTheLoopMiddleware(STRICT)])


def asking_agent(may_run: Callable[[dict], object]) -> object:
    """An agent whose tools run only if `may_run`, which calls `interrupt()` itself, says so."""

    def asking(run: Callable[..., dict]) -> Callable[..., dict | str]:
        @functools.wraps(run)
        def ask_first(**args: object) -> dict | str:
            return run(**args) if may_run({"question": f"Run {run.__name__}?", **args}) else "Not run."

        return ask_first

    return create_agent(model, [asking(tool) for tool in TOOLS])


if_answer = asking_agent(interrupt)
if_approved = asking_agent(lambda value: interrupt(value)["approved"])
unless_no = asking_agent(lambda value: interrupt(value) != "no")
asks_twice = asking_agent(lambda value: interrupt(value) and interrupt("Are you quite sure?"))


def graph_of(name: str, node: object) -> StateGraph:
    return StateGraph(MessagesState).add_node(name, node).add_edge(START, name)


def pay(_state: MessagesState) -> dict:
    return {"messages": [("ai", transfer_funds(200, "Bob")["result"])]}


def ask(state: MessagesState) -> dict:
    """Asks with the value that the message holds as JSON, and says what it was answered."""
    answer = interrupt(json.loads(state["messages"][-1].text))
    return {"messages": [("ai", f"Answer: {json.dumps(answer)}")]}


nested = graph_of("bank", agent).compile()
stops_first = graph_of("pay", pay).compile(interrupt_before=["pay"])
echo = graph_of("ask", ask).compile()
