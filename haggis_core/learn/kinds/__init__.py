"""The kinds of level. Each says what an action does, and what to hint at."""
