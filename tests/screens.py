"""Drive the TUI and read what it has drawn."""

from halluc_tui.app import HallucApp


def open_app(detector, document, summary, names=("doc.txt", "summary.txt")):
    return HallucApp(document, summary, names, lambda: (detector.check(document, summary), "cpu"))


async def scored(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    await pilot.pause()


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def marked(app, pane, attribute):
    widget = app.query_one(pane)
    segments = (s for y in range(widget.size.height) for s in widget.render_line(y))
    return [segment.text for segment in segments if getattr(segment.style, attribute, None)]
