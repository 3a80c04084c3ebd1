"""What a rule's `where` selects. pointing.py has what the viewer needs to edit rules by mouse."""
