"""Changes to a keeper's records: typing them, tracing them, and comparing, merging and importing copies."""
