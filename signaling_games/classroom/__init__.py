"""A class plays the game on its phones, beside the agents.

A `room.Room` holds one class, and keeps it in a `journal`. Its `game` is a `NetworkModel`, played
in halves. `server` opens the room to phones, with the `app` that serves the page in `phone/`.
`conventions` and `comparison` say afterwards what the class did.
"""
