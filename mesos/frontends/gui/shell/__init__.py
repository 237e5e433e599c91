"""What all screens share: performing an action, dialogs, notices and the chat."""
