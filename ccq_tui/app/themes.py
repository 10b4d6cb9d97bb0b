"""The app's two themes, and the drawing colours for any theme."""

from dataclasses import replace

from textual.theme import Theme

from ccq_tui.views.look import DARK, LIGHT, Look, blend


def _theme(name: str, look: Look) -> Theme:
    return Theme(
        name=name,
        dark=look is DARK,
        primary=look.accent,
        secondary=look.players[0],
        accent=look.accent,
        warning=look.players[1],
        error=look.bad,
        success=look.good,
        foreground=look.ink,
        background=look.paper,
        surface=blend(look.paper, look.ink, 0.05),
        panel=blend(look.paper, look.accent, 0.14),
        variables={
            "frame": look.faint,
            "text-muted": look.muted,
            "block-cursor-background": blend(look.paper, look.accent, 0.32),
            "block-cursor-foreground": look.ink,
            "block-cursor-blurred-background": blend(look.paper, look.accent, 0.18),
            "block-cursor-blurred-text-style": "bold",
        },
    )


THEMES = _theme("ccq-dark", DARK), _theme("ccq-light", LIGHT)


def look_of(theme: Theme) -> Look:
    look, paper = DARK if theme.dark else LIGHT, theme.background or ""
    return replace(look, paper=paper) if paper.startswith("#") and len(paper) == 7 else look
