"""/20q-mod: history, review, repairs, imports and exports."""
