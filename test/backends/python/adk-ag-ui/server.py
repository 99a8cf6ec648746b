import os

import uvicorn
from ag_ui_adk import ADKAgent, add_adk_fastapi_endpoint
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from google.adk.agents import LlmAgent
from google.adk.apps import App, ResumabilityConfig
from google.adk.tools import FunctionTool

from adk_model import model  # Your model.
from async_bank import close_account, transfer_funds  # Your tools.

agent = LlmAgent(
    name="teller",
    model=model,
    tools=[FunctionTool(tool, require_confirmation=True) for tool in (transfer_funds, close_account)],
    on_tool_error_callback=lambda tool, args, tool_context, error: {"error": str(error)},
)
app = App(name="teller", root_agent=agent, resumability_config=ResumabilityConfig(is_resumable=True))

api = FastAPI()
api.add_middleware(
    CORSMiddleware, allow_origins=[os.environ["PAGE_ORIGIN"]], allow_methods=["POST"], allow_headers=["*"]
)
add_adk_fastapi_endpoint(api, ADKAgent.from_app(app), path="/agent")
# The same agent, in the mode that also reports its pauses as interrupts. The chat works with either.
add_adk_fastapi_endpoint(api, ADKAgent.from_app(app, emit_interrupt_outcome=True), path="/interrupts")
uvicorn.run(api, host="127.0.0.1", port=int(os.environ["PORT"]))
