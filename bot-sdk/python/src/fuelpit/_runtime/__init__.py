"""Runs a bot, in the sandbox or as a local process. Nothing here is for bots to import."""
