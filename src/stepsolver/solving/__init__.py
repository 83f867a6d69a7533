"""The one policy of a solve: deduce, count the answers, escalate."""
