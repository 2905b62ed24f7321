"""Serving, and checking an installation. The servers are another interface, so they are started by name."""

import os
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer import Option

from sentirank.cli.output import print_lines
from sentirank.support.errors import needs_extra
from sentirank.support.wording import Wording

say = Wording("cli")


def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, Option(min=1, help="Processes; one for each core is best.")] = 1,
    public: Annotated[list[str] | None, Option(metavar="CATALOGUE", help="Read with no key. Repeatable.")] = None,
    origin: Annotated[list[str] | None, Option(help="A site whose pages may call it. Repeatable.")] = None,
    root_path: Annotated[str | None, Option(metavar="/PREFIX", help="The path that a proxy serves it under.")] = None,
    trust_proxy: Annotated[
        list[str] | None, Option(metavar="ADDRESS", help="Believe this proxy's X-Forwarded headers. Repeatable.")
    ] = None,
    rate_limit: Annotated[
        str | None, Option(metavar="RATE", help="For each client with no key: 300/minute by default, or off.")
    ] = None,
) -> None:
    """Run the REST service and its demo page. Writes need SENTIRANK_API_KEY."""
    import tempfile

    from sentirank.cli.warming import compile_ahead
    from sentirank.keeping.library import Library

    # Workers are separate processes, so their settings travel in the environment.
    given = {
        "HOST": host,
        "PUBLIC": ",".join(public or ()),
        "ORIGINS": ",".join(origin or ()),
        "ROOT_PATH": root_path,
        "TRUST_PROXY": ",".join(trust_proxy or ()),
        "RATE_LIMIT": rate_limit,
    }
    os.environ.update({f"SENTIRANK_{name}": value for name, value in given.items() if value})
    with tempfile.TemporaryDirectory() as metrics:
        if workers > 1:
            os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", metrics)
        compile_ahead()
        with needs_extra("server"):
            run = resolve_name("sentirank.web.server:run")
            Library().check()
        run(host, port, workers)


def mcp() -> None:
    """Offer rank, explain, ask and summary to an assistant, as read-only MCP tools on standard input and output."""
    with needs_extra("mcp"):
        create_server = resolve_name("sentirank.web.assistant:create_server")
    create_server().run()


def doctor() -> None:
    """List the plugins, the model, the database and the extras, and what is wrong with any."""
    from sentirank.api.diagnosis import findings

    found = list(findings())
    for finding in found:
        line = "doctor.sound" if finding.sound else "doctor.faulty"
        print_lines([say(line, subject=finding.subject, text=finding.text)])
    if not all(finding.sound for finding in found):
        raise typer.Exit(1)


COMMANDS: dict[str, Any] = {"serve": serve, "mcp": mcp, "doctor": doctor}
