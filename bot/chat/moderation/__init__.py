"""/20q-mod: history, review, repairs, imports, exports and the permission check."""
