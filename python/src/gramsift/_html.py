"""Pieces of HTML for notebooks. They have no scripts, and their colours suit a light or a dark theme."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

MOST_ROWS = 30


def text(value: Any) -> str:
    """Keep users' text as text. Jupyter would take what is between two dollar signs for a formula."""
    readable = str(value).encode(errors="replace").decode()
    return escape(readable).replace("$", "<span>$</span>")


def block(*parts: str) -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def table(columns: Mapping[str, Sequence[Any]], length: int) -> str:
    """Show the first of length rows."""
    shown = {name: values[:MOST_ROWS] for name, values in columns.items()}
    styles = [f' style="text-align:{_side(values)};padding:.2em .6em"' for values in shown.values()]

    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}{s}>{c}</{tag}>" for s, c in zip(styles, cells, strict=True)) + "</tr>"

    body = "".join(row("td", map(_cell, cells)) for cells in zip(*shown.values(), strict=True))
    rest = paragraph(f"The first {MOST_ROWS} of {length:,} rows") if length > MOST_ROWS else ""
    return f"<table><thead>{row('th', map(text, shown))}</thead><tbody>{body}</tbody></table>{rest}"


def _side(values: Sequence[Any]) -> str:
    return "right" if any(type(value) in (int, float) for value in values) else "left"


def _cell(value: Any) -> str:
    if value is None:
        return '<i style="opacity:.6">None</i>'
    if isinstance(value, dict) and isinstance(value.get("words"), list):
        return marked(value["text"], value["words"], longest=300)
    return f"<bdi>{text(_cut(_brief(value), 300))}</bdi>"


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_brief, value))
    if isinstance(value, dict):
        return " ".join(map(_brief, value.values()))
    return f"{value:.4f}" if isinstance(value, float) else str(value)


def _cut(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[:longest] + "…"


def marked(whole: str, words: Sequence[Mapping[str, Any]], longest: int = 20_000) -> str:
    """Shade each word of a text by its weight: blue for the label, and orange and underlined against it."""
    heaviest = max((abs(word["weight"]) for word in words), default=0) or 1
    parts, done = [], 0
    for word in words:
        if word["start"] < done or word["end"] > longest:
            continue
        weight = word["weight"]
        colour, line = ("30,136,229", "none") if weight >= 0 else ("245,124,0", "underline dotted")
        style = f"background:rgba({colour},{0.6 * abs(weight) / heaviest:.2f});text-decoration:{line}"
        parts += [text(whole[done : word["start"]]), f'<span title="{weight:+.4f}" style="{style}">']
        parts += [text(word["text"]), "</span>"]
        done = word["end"]
    parts.append(text(_cut(whole[done:], longest - done)))
    return f'<bdi style="white-space:pre-wrap">{"".join(parts)}</bdi>'
