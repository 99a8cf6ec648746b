"""The server of `ag_ui_server`, with a second agent whose tools ask twice."""

import os

import uvicorn
from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from ag_ui_server import app
from graphs import asks_twice
from langgraph.checkpoint.memory import InMemorySaver

asks_twice.checkpointer = InMemorySaver()
add_langgraph_fastapi_endpoint(app, LangGraphAgent(name="asks_twice", graph=asks_twice), "/asks_twice")

uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]))
