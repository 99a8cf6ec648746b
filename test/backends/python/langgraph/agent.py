from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from model import model

from bank import close_account, transfer_funds

interrupt_on = {
    "transfer_funds": {
        "allowed_decisions": ["approve", "edit", "reject"],
        "when": lambda request: request.tool_call["args"]["amount"] >= 100,
    },
    "close_account": {"allowed_decisions": ["approve", "reject"], "description": "This cannot be undone."},
}

agent = create_agent(
    model,
    tools=[transfer_funds, close_account],
    middleware=[HumanInTheLoopMiddleware(interrupt_on)],
)
