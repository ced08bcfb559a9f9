"""Options that the commands share. Light to import."""

from pathlib import Path
from typing import Annotated

import typer

from halluc.models.devices import Device
from halluc.results import Checks

BundleOption = Annotated[
    Path | None,
    typer.Option(
        "--bundle",
        metavar="DIR",
        help="The bundle. Default: $HALLUC_BUNDLE, then your data folder.",
    ),
]
DeviceOption = Annotated[Device, typer.Option(help="Where the models run.")]
StrictOption = Annotated[bool, typer.Option("--strict", help="Flag plausible additions too.")]
ThresholdOption = Annotated[
    float | None,
    typer.Option(
        help="Flag an entity or a claim from this risk up, 0 to 1. Default: the bundle's own."
    ),
]
ChecksOption = Annotated[Checks, typer.Option(help="Which checks to run.")]
QuestionOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The question that the summary answers.")
]
GlossaryOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", envvar="HALLUC_GLOSSARY", help="Your own terms and aliases."),
]
ThreadsOption = Annotated[
    int | None, typer.Option(help="CPU threads. Default: the cores that this process may use.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DocumentColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Default: document, article, source, contexts and the like."),
]
SummaryColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Default: summary, answer, response and the like."),
]
QuestionColumnOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Default: question, user_input or input.")
]
LabelledArgument = Annotated[Path, typer.Argument(metavar="LABELLED", help="Labelled rows.")]
