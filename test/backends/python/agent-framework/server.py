from agent_framework import Agent, tool
from agent_framework_ag_ui import add_agent_framework_fastapi_endpoint
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from model import client  # Your chat client.

from bank import close_account, transfer_funds  # Your tools.

tools = [tool(function, approval_mode="always_require") for function in (transfer_funds, close_account)]
agent = Agent(client=client, name="bank", tools=tools)

app = FastAPI()
app.add_middleware(CORSMiddleware, allow_origin_regex=r"http://127\.0\.0\.1:\d+", allow_methods=["POST"])
# With more than one user, pass an `authorization_scope_resolver` in place of `single_user`.
add_agent_framework_fastapi_endpoint(app, agent, "/agent", single_user=True)
