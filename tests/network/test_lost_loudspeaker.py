"""The speaker node alone, with the test in the place of the relay, the listener and the guard."""

from jacky_msgs.msg import Sound, Speech, Spoken, Transcript
from jacky_msgs.srv import Hear
from std_msgs.msg import Bool

from jacky_common.ros import qos
from jacky_voice import pcm

from harness.live_graph import until


def test_a_spoken_question_whose_link_goes_before_the_reply_keeps_no_word_and_a_typed_one_keeps_all(graph):
    graph.start("speaker", "jacky_voice.speaker_node", voice="off")
    graph.ready()
    graph.listen(Sound, "audio/out")
    spoken = graph.listen(Spoken, "spoken")
    audible = graph.publisher(Bool, "audio/audible", qos.STATE)
    transcripts, speech = graph.publisher(Transcript, "transcript"), graph.publisher(Speech, "speech")
    too_long = pcm.to_wire(pcm.silence(pcm.LONGEST_TURN * pcm.MIC_RATE + 1))
    refusal = graph.call(Hear, "hear", samples=too_long)
    assert refusal.error_code == Hear.Response.BAD_REQUEST and "longer than 60 seconds" in refusal.error_msg

    def send(publisher, message):
        publisher.publish(message)
        graph.set("speaker")  # its one thread has then had the message

    send(audible, Bool(data=True))
    send(transcripts, Transcript(id="asked", text="Hello?"))
    send(audible, Bool(data=False))
    for turn_id in ("spoken", "typed"):
        send(speech, Speech(turn_id=turn_id, text="Good morning.", aloud=True, last=True))
    until(lambda: len(spoken) == 2)
    assert [(one.text, one.interrupted) for one in spoken] == [("", True), ("Good morning.", False)]
