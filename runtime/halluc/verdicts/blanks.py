"""A result before any verdict, and the reasons why a pair may get none."""

from collections.abc import Iterator, Sequence

from halluc.errors import NotCheckable
from halluc.results import Pages, Result, Status, VerdictSettings
from halluc.text.documents import Document
from halluc.text.language import is_english
from halluc.text.prepared_pair import PreparedPair


def blank_result(
    documents: Sequence[Document],
    summary: Document,
    question: str | None,
    settings: VerdictSettings,
) -> Result:
    texts = tuple(document.text for document in documents)
    names = tuple(document.name or f"source {n}" for n, document in enumerate(documents, start=1))
    pages = tuple(Pages(d.page_starts, d.pages_without_text) for d in (*documents, summary))
    return Result(
        status=Status.NOT_CHECKED,
        document="" if texts[1:] else texts[0],
        documents=texts if texts[1:] else (),
        source_names=names if any(document.name for document in documents) else (),
        question=question,
        summary=summary.text,
        pages=pages if any(one != Pages() for one in pages) else (),
        notes=tuple(unread_pages(documents)),
        settings=settings,
    )


def unread_pages(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        if pages := document.pages_without_text:
            which = f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages))}"
            yield f"No text could be read on {which} of {document.name or 'a document'}."


def require_checkable(pair: PreparedPair) -> None:
    """One source in English is enough. The others then support nothing."""
    for name, texts in (("document", pair.sources.each), ("summary", [pair.summary])):
        if not any(prose.text for prose in texts):
            raise NotCheckable(f"The {name} is empty. Give a {name} that has text in it.")
        if not any(prose.text and is_english(prose.text) for prose in texts):
            raise NotCheckable(f"The {name} is not in English, the one language halluc reads.")
