"""Runs `langgraph dev` with the graphs of langgraph.json, in a folder where it may keep its threads."""

import os
import tempfile
from pathlib import Path

from langgraph_cli.cli import cli

CONFIG = Path(__file__).resolve().with_name("langgraph.json")

with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
    os.chdir(folder)
    cli(["dev", "--config", str(CONFIG), "--port", os.environ["PORT"], "--no-browser", "--no-reload"])
