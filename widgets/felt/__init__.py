"""What the Haggis screens share: the macros in ``felt.html``, their styles, and card traits."""
