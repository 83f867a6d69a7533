"""A setter's rules, from English to statements. It knows nothing of any board or drawing."""
