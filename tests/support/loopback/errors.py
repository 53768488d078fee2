"""Discord's refusals."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30003: (400, "Too many pins"),
    30010: (400, "Too many reactions"),
    30046: (429, "Too many edits to old messages"),
    40005: (413, "Request too large"),
    40060: (400, "Already acknowledged"),
    50001: (403, "Missing Access"),
    50006: (400, "Empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
}


class ApiError(Exception):
    def __init__(self, code=0, status=None, retry_after=0.05, everywhere=False):
        usual_status, text = ERRORS.get(code, (400, "Refused"))
        super().__init__(text)
        self.code, self.status = code, status or usual_status
        self.body = {"code": code, "message": text}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": everywhere}


class Violation(ApiError):
    """A request that no correct bot sends, whatever state Discord is in."""

    def __init__(self, reason, code=50035, status=None):
        super().__init__(code, status)
        self.reason = reason
        self.body["message"] += f": {reason}"
