"""What each tool for notes and lists does."""

from itertools import dropwhile

from jacky_common.tools import Outcome, Receipt
from jacky_tools.notes import lists
from jacky_tools.pc.acting import Acting
from jacky_tools.pc.computer import NotDone
from jacky_tools.pc.matching import key
from jacky_tools.pc.replaced import Replacement

NOTE_CHARACTERS_READ = 1000


class NoteActions(Acting):
    def write_note(self, title: str, text: str) -> Receipt:
        if not (lines := text.strip().splitlines()):
            raise NotDone("no_text")
        notes = self.pc.notes
        title = self.meant.note_to_write(" ".join(title.split()), text)
        before = notes.read(title)
        kept = before.splitlines()
        # A model that adds to a list often repeats it first. A line that recurs after a new one is meant.
        whole = "\n".join([*kept, *dropwhile(kept.__contains__, lines)])
        self._change(lambda: notes.write(title, whole), lambda: notes.read(title) == whole.strip())
        phrase = "note_had_it" if whole.splitlines() == kept else "note_extended" if kept else "note_saved"
        receipt = self._done(phrase, title=title, text="\n".join(lines))
        return (
            receipt if phrase == "note_had_it" else self._revertible(receipt, title, Replacement(before, whole.strip()))
        )

    def add_items(self, title: str, items: str) -> Receipt:
        return self.write_note(title, "\n".join(lists.items_of(items)))

    def remove_items(self, items: str, title: str) -> Receipt:
        """All of them or none. With no title, the list is the one that has them."""
        notes = self.pc.notes
        texts = {each: notes.read(each) for each in ([self.meant.note(title)] if key(title) else notes.titles())}
        wanted = [items] if any(lists.fitting(items, text) for text in texts.values()) else lists.items_of(items)
        having = [each for each, text in texts.items() if all(lists.fitting(item, text) for item in wanted)]
        if not (wanted and having):
            missing = (item for item in wanted if not any(lists.fitting(item, text) for text in texts.values()))
            raise NotDone("no_item", item=next(missing, items))
        before = texts[title := self.meant.one_of(having)]
        gone = [self.meant.one_of(lists.fitting(item, before)) for item in wanted]
        after = lists.without(before, gone)
        self._change(lambda: notes.write(title, after), lambda: notes.read(title) == after)
        receipt = self._done("items_removed", title=title, items=self.phrases.listing(gone))
        return self._revertible(receipt, title, Replacement(before, after))

    def revert_note(self, title: str, call_id: str) -> Receipt:
        """A note that the call began goes to the trash. Nothing is lost, so there is no question."""
        notes = self.pc.notes
        was = self._replaced(call_id, title, notes.read(title))
        if not was.before:
            return self._trash(title)
        self._change(lambda: notes.write(title, was.before), lambda: notes.read(title) == was.before)
        return self._revertible(self._done("note_reverted", title=title), title, Replacement(was.after, was.before))

    def read_note(self, title: str) -> Receipt:
        title, texts = self.meant.note(title), list[str]()
        self.pc.operate(self.call, lambda: texts.append(self.pc.notes.read(title)))
        text = "".join(texts)
        lines = text[:NOTE_CHARACTERS_READ].splitlines()
        phrase = "note_start" if len(text) > NOTE_CHARACTERS_READ else "note_text"
        summary = self.phrases.say(phrase if text else "note_empty", title=title, text="; ".join(filter(None, lines)))
        return self.call.receipt(Outcome.SUCCEEDED, summary, title=title, text="\n".join(lines))

    def delete_note(self, title: str) -> Receipt:
        if not self.call.confirmed:
            return self._question("question", title=self.meant.note(title))
        if not (same := self.meant.same_note(title)):  # a "yes" never passes to a similar note
            raise NotDone("no_note")
        return self._trash(same)

    def restore_note(self, title: str) -> Receipt:
        notes = self.pc.notes
        if title in notes.titles():
            raise NotDone("title_taken")
        if not (deleted := notes.deleted(title)):
            raise NotDone("not_in_trash")
        self._change(lambda: notes.restore(deleted), lambda: title in notes.titles())
        return self._done("note_restored", title=title).undone_by("delete_note", title=title)

    def _trash(self, title: str) -> Receipt:
        self._change(lambda: self.pc.notes.delete(title), lambda: title not in self.pc.notes.titles())
        return self._done("note_deleted", title=title).undone_by("restore_note", title=title)

    def _revertible(self, receipt: Receipt, title: str, replacement: Replacement) -> Receipt:
        self.pc.replaced.keep(self.call.call_id, title, replacement)
        return receipt.undone_by("revert_note", title=title, call_id=self.call.call_id)
