"""The `halluc-tui` command."""

import os
import sys

from halluc.bundle import locate_bundle, read_bundle
from halluc.files import read_text
from halluc.options import (
    BundleOption,
    Device,
    DeviceOption,
    DocumentArgument,
    StrictOption,
    SummaryArgument,
    ThresholdOption,
)
from halluc.report import print_report
from halluc.result import Result
from halluc.terminal import EXIT_ERROR, errors_as_messages, load_detector, make_app, say

app = make_app()


@app.command()
def show(
    doc: DocumentArgument,
    summary: SummaryArgument,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
) -> None:
    """Show a summary beside its source, with every name, number and date checked.

    Without a terminal, print the report instead.
    """
    with errors_as_messages():
        texts = read_text(doc), read_text(summary)

        # The quick checks come before the screen is drawn.
        read_bundle(locate_bundle(bundle))
        device.require_runtime()

        def check() -> tuple[Result, str]:
            from halluc.detector import Detector

            detector = Detector.load(bundle, device, strict=strict, threshold=threshold)
            return detector.check(*texts), detector.device

        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print_report(load_detector(bundle, device, strict, threshold).check(*texts))
            return

        from halluc_tui.app import HallucApp

        tui = HallucApp(*texts, names=(doc.name, summary.name), check=check)
        tui.run()
    if tui.failure:
        say(f"Error: {tui.failure}")
    # A model call cannot be interrupted, and Python would wait for its thread.
    sys.stdout.flush()
    os._exit(EXIT_ERROR if tui.failure or tui.return_code else 0)
