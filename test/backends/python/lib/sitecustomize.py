"""Python loads this before any other code. It turns telemetry off, and refuses connections that leave the machine."""

import os
import sys

LOOPBACK = {None, "", "127.0.0.1", "::1", "localhost"}

os.environ.update(
    AGNO_TELEMETRY="false",
    ANONYMIZED_TELEMETRY="false",
    AWS_EC2_METADATA_DISABLED="true",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TRACING_ENABLED="false",
    DO_NOT_TRACK="1",
    LANGGRAPH_CLI_NO_ANALYTICS="1",
    LANGGRAPH_NO_VERSION_CHECK="true",
    LANGSMITH_TRACING="false",
    LITELLM_LOCAL_MODEL_COST_MAP="true",
    NO_GCE_CHECK="true",
    OTEL_SDK_DISABLED="true",
)
for name in list(os.environ):
    # A proxy on loopback would be a way out.
    if name.startswith("OTEL_EXPORTER_") or name.lower().endswith("_proxy"):
        del os.environ[name]


def refuse_outside(event: str, args: tuple) -> None:
    if event in {"socket.getaddrinfo", "socket.gethostbyname"}:
        host = args[0]
    elif event in {"socket.connect", "socket.sendto"} and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in LOOPBACK:
        raise ConnectionRefusedError(f"A test backend may not connect to {host}.")


sys.addaudithook(refuse_outside)
# The sockets of uvloop raise no audit events. Without it, servers use asyncio's own loop.
sys.modules["uvloop"] = None
