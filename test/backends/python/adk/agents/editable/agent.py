"""A tool that asks from its own body, with a hint and a payload. Nothing catches its errors."""

import asyncio

from google.adk.agents import LlmAgent
from google.adk.tools import ToolContext

import bank
from adk_model import model


async def transfer_funds(amount: float, recipient: str, tool_context: ToolContext) -> dict:
    """Transfers money to a recipient."""
    decision = tool_context.tool_confirmation
    if not decision:
        tool_context.request_confirmation(hint="Check the amount.", payload={"amount": amount, "recipient": recipient})
        return {"error": "Waiting for confirmation."}
    if not decision.confirmed:
        return {"error": "The user declined."}
    if recipient == "Slowpoke":
        await asyncio.sleep(2)
    return bank.transfer_funds(**decision.payload)


root_agent = LlmAgent(name="editable", model=model, tools=[transfer_funds])
