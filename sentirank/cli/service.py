"""Serving, and checking an installation."""

import os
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
    origin: Annotated[list[str] | None, Option(help="A site whose pages may call it. Repeatable.")] = None,
) -> None:
    """Run the REST service and its demo page. Writes need SENTIRANK_API_KEY."""
    import tempfile

    from sentirank.cli.warming import compiling_ahead
    from sentirank.keeping.library import Library

    with tempfile.TemporaryDirectory() as metrics:
        # Workers are separate processes, so their settings travel in the environment.
        os.environ["SENTIRANK_HOST"] = host
        if origin:
            os.environ["SENTIRANK_ORIGINS"] = ",".join(origin)
        if workers > 1:
            os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", metrics)
        with compiling_ahead(), needs_extra("server"):
            # The workers import these, where a missing one would give a traceback.
            import fastapi  # noqa: F401
            import prometheus_client  # noqa: F401
            import uvicorn

            Library().check()
        uvicorn.run(
            "sentirank.web.app:create_app", factory=True, host=host, port=port, workers=workers, access_log=False
        )


def doctor() -> None:
    """List the plugins, the model, the database and the extras, and what is wrong with any."""
    from sentirank.api.diagnosis import findings

    found = list(findings())
    for finding in found:
        line = "doctor.sound" if finding.sound else "doctor.faulty"
        print_lines([say(line, subject=finding.subject, text=finding.text)])
    if not all(finding.sound for finding in found):
        raise typer.Exit(1)


COMMANDS: dict[str, Any] = {"serve": serve, "doctor": doctor}
