from google.adk.agents import LlmAgent
from google.adk.tools import FunctionTool

from adk_model import model  # Your model.
from async_bank import close_account, transfer_funds  # Your tools.


def is_large(amount: float, recipient: str) -> bool:
    return amount >= 100


def report_error(tool, args, tool_context, error) -> dict:
    """Without this, a tool that raises ends the run, and nobody hears how the call ended."""
    return {"error": str(error)}


root_agent = LlmAgent(
    name="teller",
    model=model,
    tools=[
        FunctionTool(transfer_funds, require_confirmation=is_large),
        FunctionTool(close_account, require_confirmation=True),
    ],
    on_tool_error_callback=report_error,
)
