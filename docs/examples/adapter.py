"""Connects a policy class to banditcheck's line protocol."""

import json
import sys

from policies import POLICIES

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        policy = POLICIES[sys.argv[1]](message["marginals"], message["horizon"])
    elif message["type"] == "observe":
        policy.observe(message["action"], message["context"], message["reward"])
    reply = {} if message["type"] == "end" else {"action": policy.choose()}
    print(json.dumps(reply), flush=True)
