### Errors that do not come from the engine's crates. The browser's own messages are English, and serve as they are.

malformed = { $message }
browser-file = { $message }
browser-storage-full = { $message }
browser-denied = { $message }
browser-network = { $message }
browser-memory = { $message }
browser-other = { $message }
