"""What the Haggis screens share: the macros in ``felt.html``, their styles, and card traits."""

from widgets.felt.traits import HandTrait, PlayTrait, toggled

__all__ = ["HandTrait", "PlayTrait", "toggled"]
