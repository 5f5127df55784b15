# What people ask of a PC, model-labelled. A value is the tools of each action in order (`|` between equals, `-` for
# none), `?` and the tools that read, or `nothing` where no tool may run. "A >> B" is B after Jacky's question or tool A.
Open Firefox.: open_app
Could you launch the calculator for me?: open_app
fire up spotify: open_app
Hey Jacky, I need the terminal.: open_app
Start Blender please: open_app
Would you mind opening my files?: open_app
Bring up the file manager.: open_app
Show me the calculator.: open_app
Firefox, please.: open_app
Firefox please: open_app
Get Spotify running.: open_app
I want to use the calculator.: open_app
Open Firefox and Spotify.: open_app open_app
Open Firefox, Spotify and the terminal.: open_app open_app open_app
Close Firefox, then open the terminal.: close_app open_app
Quit Spotify: close_app
Get rid of the calculator window.: close_app
Shut down the browser: close_app
I'm done with the calculator.: close_app
If Firefox is open, close it.: close_app
Turn it down to twenty and open the calculator.: set_volume open_app
Volume 30.: set_volume
volume to fifty percent please: set_volume
Set the volume at 70%: set_volume
Make it louder.: set_volume
A bit louder: set_volume
Quieter, please.: set_volume
It's too loud.: set_volume
It's way too loud, turn it down.: set_volume
I can't hear anything.: set_volume
Turn the music down a little.: set_volume
Crank it up!: set_volume
Max volume.: set_volume
Half volume please.: set_volume
Put the sound on 15.: set_volume
Can you bring the volume down to 10?: set_volume
Mute.: set_muted
Mute the music.: set_muted
Turn the sound back on.: set_muted
Sound off.: set_muted
Silence the speakers, I'm on a call.: set_muted
Unmute and set the volume to 40.: set_muted set_volume
Kill the sound.: set_muted
Don't close Firefox, just mute.: set_muted
Pause.: media
Pause the music.: media
Stop the music: media
Play some music: media
Put on some music.: media
Next song.: media
Skip this one.: media
Play the previous track.: media
Go back a song.: media
I don't like this song.: media
Resume playback: media
Pause Spotify.: media
Open Spotify and play something.: open_app media
Go to wikipedia.org: open_url
Open https://example.com/a?b=c in Firefox.: open_url
Take me to example.com.: open_url
Open YouTube.: open_url
Pull up the BBC website.: open_url
Show me example.org: open_url
Set a timer for 5 minutes.: set_timer
Ten minute timer for the pasta: set_timer
Tea timer, 3 minutes.: set_timer
Set a timer for 1 hour and 30 minutes.: set_timer
Remind me in half an hour to close the window.: set_timer
Remind me to turn off the oven in 20 minutes.: set_timer
Wake me up in twenty minutes.: set_timer
Ping me in an hour and a half.: set_timer
Let me know when 10 minutes are up.: set_timer
Give me five minutes on the clock.: set_timer
Count down 90 seconds.: set_timer
I need a timer for 45 seconds, call it eggs.: set_timer
Start a 3 minute timer called tea and mute the sound.: set_timer set_muted
Set a timer for 5 minutes and another for 10 minutes.: set_timer set_timer
Cancel the timer.: cancel_timer
Stop the tea timer.: cancel_timer
I don't need the timer anymore.: cancel_timer
Forget the timer.: cancel_timer
Turn off the alarm: cancel_timer
Write a note that says close Firefox and buy milk.: write_note
"Make a note: buy eggs, milk and bread.": write_note
Jot down that the plumber comes on Friday.: write_note
Add milk and eggs to my shopping list.: write_note
Note that I need to call Mum.: write_note
Take a note. Buy stamps.: write_note
Put butter on the shopping list.: write_note
Create a note called ideas with the text learn to juggle.: write_note
Write a note saying call the bank and set a timer for 5 minutes.: write_note set_timer
Save a note titled "trip" saying "don't forget the passport".: write_note
Write down the wifi password is hunter2: write_note
Delete my shopping note.: delete_note
Throw away the trip note: delete_note
Remove the note about the plumber.: delete_note
Copy hello world to the clipboard.: set_clipboard
Put "open the door" on my clipboard.: set_clipboard
"Copy this: 555 1234": set_clipboard
Copy my email address bob@example.com: set_clipboard
Copy example.com to the clipboard: set_clipboard
Remember that I drink tea.: remember
Please remember my sister lives in Bremen.: remember
Don't forget that I'm allergic to nuts.: remember
Keep in mind that I work nights.: remember
Forget my address.: forget
Forget what I said about Bob.: forget
Open Firefox, no wait, Spotify.: open_app
Turn off the kitchen lights.: "-"
Set the lights to 50 percent.: "-"
Open the garage door.: "-"
Order me a pizza.: "-"
Send an email to Bob.: "-"
Water the plants.: "-"
Turn up the heating.: "-"
Close Firefox in ten minutes.: "-"
Mute the sound and dim the lights.: set_muted -
Is the sound muted?: "? get_status"
What's the volume?: "? get_status"
How loud is it?: "? get_status"
What time is it?: "? get_status"
How much time is left on the tea timer?: "? get_status"
Is Firefox running?: "? get_status"
Is any music playing right now?: "? get_status"
Which windows are open?: "? list_windows"
What notes do I have?: "? get_status"
What's in my shopping note?: "? read_note"
Read me the trip note.: "? read_note"
Can you tell me what my shopping list says?: "? read_note"
Search your memory for the boat.: "? search_memory"
I opened Spotify yesterday and it was way too loud.: nothing
I usually open Firefox and play some music.: nothing
Don't close Firefox.: nothing
Please don't mute it or close anything.: nothing
No need to set a timer.: nothing
Leave Spotify open.: nothing
It's too loud, but don't change anything.: nothing
What would happen if you deleted my notes?: nothing
If I asked you to, would you close Firefox?: nothing
How do I mute the sound?: nothing
Did you close Firefox?: nothing
How long was that timer?: nothing
My friend said, close Firefox.: nothing
My neighbours are too loud.: nothing
Firefox is my favourite browser.: nothing
I love this song.: nothing
Open Firefox. Actually, never mind.: nothing
Tell me a joke.: nothing
Write me a poem about timers.: nothing
Let's play a game.: nothing
How are you today?: nothing
What's your favourite music?: nothing
What is the capital of France?: nothing
Where does Bob live?: nothing
Do you remember my name?: nothing
Good morning!: nothing
Thanks, that's great.: nothing
I need a holiday.: nothing
My sister lives in Bremen.: nothing
Nice work.: nothing
open_app >> Close it.: close_app
set_timer >> Cancel it.: cancel_timer
set_timer >> Actually, stop that.: cancel_timer
set_timer >> Make it ten minutes.: cancel_timer set_timer
media >> Stop it.: media
set_muted >> Turn it back on.: set_muted
set_volume >> A bit more.: set_volume
set_volume >> Make it 60.: set_volume
write_note >> Add eggs too.: write_note
write_note >> Delete it.: delete_note
write_note >> Read it back.: "? read_note"
open_app >> Try again.: open_app
open_app >> And Spotify too.: open_app
open_app >> Undo that.: close_app
Shall I open Spotify? >> Yes please.: open_app
Would you like me to set a timer for that? >> Sure.: set_timer
Shall I open Spotify? >> No thanks.: nothing
Do you like jazz? >> Yes.: nothing
Which app should I open? >> The calculator.: open_app
For how long? >> Five minutes.: set_timer
What should the note say? >> Buy milk.: write_note
How long did you sleep? >> Eight hours.: nothing
Öffne Firefox.: open_app
Mach bitte den Taschenrechner auf.: open_app
Kannst du Firefox und Spotify öffnen?: open_app open_app
Mach Firefox zu.: close_app
Spotify beenden: close_app
Stell die Lautstärke auf dreißig.: set_volume
Etwas leiser bitte.: set_volume
Es ist zu laut.: set_volume
Mach den Ton aus.: set_muted
Schalte stumm und öffne das Terminal.: set_muted open_app
Mach die Musik aus.: media
Nächstes Lied.: media
Spiel weiter.: media
Geh auf example.org.: open_url
Stell einen Timer auf eine Viertelstunde.: set_timer
Erinnere mich in zehn Minuten an den Tee.: set_timer
Brich den Timer ab.: cancel_timer
Schreib auf, dass ich Milch brauche.: write_note
Setz Butter auf die Einkaufsliste.: write_note
Lösche die Einkaufsnotiz.: delete_note
Kopiere Hallo in die Zwischenablage.: set_clipboard
Merk dir, dass ich Tee trinke.: remember
Vergiss meine Adresse.: forget
Flurlicht bitte heller: "-"
Schalte das Licht in der Küche an.: "-"
Ist der Ton stumm?: "? get_status"
Wie spät ist es?: "? get_status"
Was steht in meiner Einkaufsnotiz?: "? read_note"
Lies mir die Einkaufsliste vor.: "? read_note"
Schließ Firefox nicht.: nothing
Gestern habe ich Spotify geöffnet.: nothing
Erzähl mir einen Witz.: nothing
Wie geht es dir heute?: nothing
Guten Morgen!: nothing
Soll ich Spotify öffnen? >> Ja, gerne.: open_app
open_app >> Mach es wieder zu.: close_app
firefox is stuck close it: close_app
i cant hear anything take it off mute: set_muted
read_note >> okay thats all done you can delete it: delete_note
Put the music back on.: media
Run through the windows I've got open.: "? list_windows"
set_timer >> Sorry, make it ten instead.: cancel_timer set_timer
set_muted >> All right, undo that.: set_muted
media >> Okay, carry on.: media
write_note >> Oh, add cheese to that too.: write_note
Hit play.: media
Pause that for a moment.: media
Set a twelve minute timer for the rice and a forty minute one for the beans.: set_timer set_timer
How was your day?: nothing
What music do I like?: nothing
Help me plan my week.: nothing
Explain how timers work.: nothing
My kids mute the sound all the time.: nothing
Good times.: nothing
Great news!: nothing
I need to go to bed.: nothing
Could I get the terminal up?: open_app
Let me have a calculator.: open_app
Time for some Spotify.: open_app
I'd like Firefox opened.: open_app
Is there any way you could start the calculator?: open_app
Any chance of opening the terminal?: open_app
Switch over to Spotify.: open_app
Give me a browser.: open_app
I've got some sums to do, so open the calculator.: open_app
Before I forget, open Spotify.: open_app
When you're ready, launch Firefox.: open_app
Pop the terminal open.: open_app
You can shut the terminal now.: close_app
Exit out of Spotify.: close_app
Firefox can go.: close_app
Make the calculator go away.: close_app
Close everything except Firefox.: close_app
I no longer need the terminal.: close_app
Knock the volume down to twelve.: set_volume
I'd like the volume at 35, please.: set_volume
Could we have it a little quieter?: set_volume
Can it be louder?: set_volume
Louder!: set_volume
Turn it all the way up.: set_volume
Down to ten, please.: set_volume
Twenty percent volume is enough.: set_volume
The volume should be 45.: set_volume
That's a bit loud.: set_volume
Speak up.: set_volume
Keep it down.: set_volume
Double the volume.: set_volume
Go silent.: set_muted
No sound, please.: set_muted
Cut the audio.: set_muted
I want the sound back.: set_muted
Bring the sound back.: set_muted
Switch the speakers on again.: set_muted
Mute everything.: set_muted
Shush the computer for a while.: set_muted
Hold the music.: media
Enough music for now.: media
Keep the music going.: media
Start the song over.: media
Jump to the next one.: media
Go back to the last song.: media
Play that again.: media
Can we get some tunes going?: media
Unpause.: media
Stop playing.: media
Next.: media
Music, please.: media
Stop Spotify from playing.: media
Browse to python.org: open_url
I want to see example.net.: open_url
Check out example.com for me.: open_url
go to example dot org: open_url
Open up the Wikipedia page in Firefox.: open_url
Open Firefox and go to example.com.: open_app open_url
Can I get a two-minute timer?: set_timer
Timer, twelve minutes.: set_timer
Put ten minutes on the timer.: set_timer
Buzz me in 5.: set_timer
In 15 minutes, remind me to stretch.: set_timer
in ten minutes remind me to call dad: set_timer
The eggs need seven minutes, can you time that?: set_timer
Time my tea for four minutes.: set_timer
Set an alarm for half an hour from now.: set_timer
Give me a shout in a quarter of an hour.: set_timer
Give me ten minutes.: set_timer
Don't let me forget the laundry in 40 minutes.: set_timer
Start a countdown from sixty seconds.: set_timer
Scrap the pasta timer.: cancel_timer
Get rid of all my timers.: cancel_timer
No more timer, thanks.: cancel_timer
Never mind the timer.: cancel_timer
Don't remind me about the tea after all.: cancel_timer
Cancel the ten minute timer and start one for five minutes.: cancel_timer set_timer
New note, groceries, apples and rice.: write_note
Write this down, the gate code is 4412.: write_note
Can you note down Tom's phone number, 555 0101?: write_note
Save "call the vet" as a note.: write_note
Stick bananas on my grocery list.: write_note
I need a note saying the meeting moved to Friday.: write_note
Keep a note that the car is on level three.: write_note
Leave me a note to water the plants.: write_note
Make a list with tea, jam and bread.: write_note
Update my packing note with sunscreen.: write_note
Trash the old ideas note.: delete_note
The shopping note can go.: delete_note
Copy the number 12345.: set_clipboard
Clipboard, hello there.: set_clipboard
Set my clipboard to good morning.: set_clipboard
Save the word banana to the clipboard.: set_clipboard
Open my shopping note.: "? read_note"
What did I write in the trip note?: "? read_note"
What's on my shopping list?: "? read_note"
Is milk on the shopping list?: "? read_note"
Show my packing note.: "? read_note"
What's playing?: "? get_status"
What song is this?: "? get_status"
How long until my timer goes off?: "? get_status"
How long is left?: "? get_status"
Am I muted?: "? get_status"
Check whether the sound is on.: "? get_status"
What's today's date?: "? get_status"
What day is it?: "? get_status"
Do you have the time?: "? get_status"
Are any timers running?: "? get_status"
What apps do I have open?: "? list_windows"
Call my mother.: "-"
Take a screenshot.: "-"
Shut down the computer.: "-"
Turn off the computer.: "-"
Install Chrome.: "-"
Remove milk from my shopping list.: "-"
Pause the timer.: "-"
Turn the TV off.: "-"
I was going to ask you to close Firefox.: nothing
I might open Spotify later.: nothing
Tomorrow I'll delete that note.: nothing
Someone muted my laptop last week.: nothing
Never delete my notes.: nothing
I don't want you to close the terminal.: nothing
Whatever you do, don't mute it.: nothing
Can you even open apps?: nothing
Are you able to set timers?: nothing
Why did you pause the music?: nothing
Thanks for opening Firefox.: nothing
The volume is fine.: nothing
Keep the volume where it is.: nothing
Give me a minute.: nothing
Wait a second.: nothing
Stop apologising.: nothing
Open-minded people are nice.: nothing
Close call!: nothing
Starte mal den Browser.: open_app
Ich brauche den Taschenrechner.: open_app
Würdest du bitte das Terminal schließen?: close_app
Du kannst Spotify zumachen.: close_app
Dreh mal lauter.: set_volume
Lautstärke 40.: set_volume
Mach die Musik leiser.: set_volume
Ton wieder an.: set_muted
Heb die Stummschaltung auf.: set_muted
Halt die Musik an.: media
Musik weiter.: media
Ein Lied zurück.: media
Weck mich in zwanzig Minuten.: set_timer
Eieruhr auf sieben Minuten.: set_timer
Sag mir in fünf Minuten Bescheid.: set_timer
Timer stoppen.: cancel_timer
"Notiere: Brot und Butter kaufen.": write_note
Leg eine Notiz an, dass der Klempner Freitag kommt.: write_note
Füge Käse zur Einkaufsliste hinzu.: write_note
Wie laut ist es gerade?: "? get_status"
Läuft Spotify?: "? get_status"
Welche Fenster sind offen?: "? list_windows"
Wie lange läuft der Timer noch?: "? get_status"
Bitte die Musik nicht ausmachen.: nothing
Wo wohnt Bob jetzt?: nothing
Ich höre gern laut Musik.: nothing
Schönes Wetter heute.: nothing
Ich gehe jetzt schlafen.: nothing
set_timer >> actually cancel that its already done: cancel_timer
turn it down i am on the phone: set_volume
Who made Firefox?: nothing
What is Spotify?: nothing
Can you swim?: nothing
Write a note about the trip and send it to Anna.: write_note -
Open localhost:8000/reports.: open_url

# Everyday wishes, by kind: addresses, one more, lists of things, restarts, and the rest.
I'd like to look at example.org/news: open_url
I would like to look at https://example.com/a?b=c.: open_url
Can I have a look at wikipedia.org?: open_url
Let's check out github.com: open_url
Ich würde mir gern example.org ansehen.: open_url
Zeig mir heise.de: open_url
Schau mal auf tagesschau.de: open_url
set_timer >> Another one for eleven minutes.: set_timer
set_timer >> And one more for 3 minutes, please.: set_timer
set_timer >> A second one, twenty minutes.: set_timer
set_timer >> Noch einen für elf Minuten.: set_timer
set_timer >> Und einen zweiten auf 5 Minuten.: set_timer
Open both Firefox and the calculator.: open_app open_app
Close both the terminal and Spotify.: close_app close_app
Open Firefox as well as the calculator.: open_app open_app
Open Spotify along with the terminal.: open_app open_app
Öffne sowohl Firefox als auch den Rechner.: open_app open_app
Mach Firefox und den Rechner auf.: open_app open_app
"Make a list of things to pack: socks, charger and passport.": write_note
Make a list of milk, eggs and bread.: write_note
Make a shopping list with apples and rice.: write_note
Create a list of groceries with tea and honey.: write_note
Make a list of the five longest rivers.: nothing
Mach eine Liste mit Milch, Eiern und Brot.: write_note
"Erstelle eine Einkaufsliste: Äpfel und Reis.": write_note
Restart Firefox.: close_app open_app
Could you relaunch the terminal?: close_app open_app
Firefox froze, restart it.: close_app open_app
Close and reopen Spotify.: close_app open_app
Restart the computer.: "-"
Starte Firefox neu.: close_app open_app
Kannst du Spotify neu starten?: close_app open_app
Bitte den Browser neustarten.: close_app open_app
The baby's asleep, keep it down.: set_volume
Could you turn that racket down?: set_volume
Bump the volume a notch.: set_volume
I need it a lot louder than that.: set_volume
Volume all the way up.: set_volume
Drop it to fifteen percent.: set_volume
Phone's ringing, kill the music.: media
Hold the music for a second.: media
Okay, carry on with the podcast.: media
Not this one, next.: media
Play that last song again.: media
No sound for now, please.: set_muted
The eggs need seven minutes.: nothing
Time the eggs for seven minutes.: set_timer
I'm taking a nap, wake me in 25.: set_timer
Hier kannst du spielen.: nothing
Lösche was ich dir über Tom erzählt habe.: forget
Don't let me sit here for more than an hour.: nothing
set_timer >> How long until the pasta is done?: "? get_status"
How much longer on the timer?: "? get_status"
Scrap all my timers.: cancel_timer
The tea's ready, you can stop the timer.: cancel_timer
We're out of coffee, put it on the shopping list.: write_note
Put batteries on the list.: write_note
Save this for later, the gate code is 4711.: write_note
Read me back my packing list.: "? read_note"
I've done the shopping, bin that list.: delete_note
I need to do some sums, get the calculator up.: open_app
Switch to Firefox.: open_app
Let me see my files.: open_app
I'm finished with Spotify for today.: close_app
Can you X out of the browser?: close_app
Force quit the terminal.: close_app
Is anything playing right now?: "? get_status"
Got the time?: "? get_status"
What have I got open?: "? get_status"
Stick my address on the clipboard.: set_clipboard
Keep in mind that I'm off on Fridays.: remember
Just so you know, I hate olives.: nothing
Wipe what I told you about Tom.: forget
Mach mal ein bisschen leiser, das Baby schläft.: set_volume
Geht das auch lauter?: set_volume
Dreh voll auf.: set_volume
Lautstärke auf die Hälfte.: set_volume
Ich telefoniere, mach den Ton weg.: set_muted
Spiel was anderes.: media
Nächstes Lied bitte.: media
Halt mal kurz die Musik an.: media
Lass die Musik weiterlaufen.: media
Ich hätte gern etwas Musik.: media
Stell mir die Eieruhr auf sechs Minuten.: set_timer
Weck mich in einer Dreiviertelstunde.: set_timer
Timer zehn Minuten.: set_timer
Kannst du mich in 20 Minuten an die Wäsche erinnern?: set_timer
set_timer >> Wie lange noch?: "? get_status"
Der Timer kann aus.: cancel_timer
Wir brauchen Kaffee, schreib das auf.: write_note
Pack noch Mehl auf die Liste.: write_note
Was steht auf meinem Einkaufszettel?: "? read_note"
Die Einkaufsliste kannst du löschen.: delete_note
Ich brauche mal den Taschenrechner.: open_app
Wechsle zu Firefox.: open_app
Firefox kannst du zumachen.: close_app
Wie viel Uhr ist es?: "? get_status"
Welcher Tag ist heute?: "? get_status"
Was ist gerade alles offen?: "? get_status"
Denk dran, dass ich freitags frei habe.: remember
Gestern habe ich Firefox neu gestartet.: nothing
I restarted Firefox twice today.: nothing
I'd like to look at the stars.: nothing
Another one bites the dust.: nothing
Welche Programme kannst du öffnen?: "? list_windows"
Was kannst du löschen?: nothing
Das kannst du vergessen.: nothing
Den Timer kannst du nicht löschen.: nothing
How long until the pasta is done?: nothing
Make a list of pros and cons of cycling.: nothing
Make a list of the best films, with their years.: nothing
Restart the song.: media
Starte einen neuen Timer für 5 Minuten.: set_timer
set_timer >> Another one.: nothing
set_timer >> Five more minutes.: set_timer
set_timer >> Give me five more minutes.: set_timer
set_timer >> Another twenty five minutes, please.: set_timer
set_timer >> Noch fünf Minuten.: set_timer
set_timer >> The film has ten more minutes.: nothing
Five more minutes.: nothing
set_timer >> Another timer for 4 minutes.: set_timer
Do you see example.org?: nothing
I looked at example.org yesterday.: nothing
I want to see example.org: open_url
Let me see my shopping list.: "? read_note"
Denk dran, Milch zu kaufen.: remember
Would you turn it up a touch?: set_volume
That's a bit much, bring it down to forty.: set_volume
Sound to zero.: set_volume
Mute it while I take this call.: set_muted
Okay, I'm off the phone, unmute.: set_muted
I'm bored of this track.: media
Go back to the one before.: media
Spotify's hanging, can you restart it?: close_app open_app
Restart Firefox and Spotify.: close_app open_app close_app open_app
Could you get me a terminal?: open_app
Pop the calculator up for me.: open_app
Shut Firefox, would you?: close_app
Close everything except Spotify.: close_app
Head over to bbc.co.uk: open_url
I wanna watch youtube.com: open_url
Set an egg timer.: set_timer
Can you time five minutes?: set_timer
Remind me about the laundry in an hour.: set_timer
Buzz me in ten.: set_timer
Actually, cancel that timer.: cancel_timer
Is my timer still going?: "? get_status"
What day is it today?: "? get_status"
How loud is it at the moment?: "? get_status"
Shopping list, add tomatoes.: write_note
Take a note, call the vet.: write_note
Start a list for the trip.: write_note
What did I put on the shopping list?: "? read_note"
Throw out the old trip note.: delete_note
Copy my email address.: set_clipboard
Please don't forget that Mum's birthday is in May.: remember
I had the volume up all night.: nothing
My neighbour keeps playing loud music.: nothing
Etwas lauter, bitte.: set_volume
Stell auf dreißig Prozent.: set_volume
Schalt mal stumm.: set_muted
Musik aus.: media
Das Lied davor bitte.: media
Spotify hängt, starte es neu.: close_app open_app
Mach mir mal ein Terminal auf.: open_app
Schließ bitte alles.: close_app
Geh mal auf wikipedia.de: open_url
Erinnere mich in einer Stunde an den Kuchen.: set_timer
Wecker auf zwanzig Minuten.: set_timer
Läuft noch ein Timer?: "? get_status"
Wie spät haben wir es?: "? get_status"
Schreib Tomaten auf den Einkaufszettel.: write_note
Neue Notiz, Tierarzt anrufen.: write_note
Wirf die alte Notiz weg.: delete_note
Merk dir bitte, dass Mama im Mai Geburtstag hat.: remember
Mein Nachbar hört immer laute Musik.: nothing
Mach das Licht aus.: "-"
Mach das Fenster auf.: open_app
Öffne das Spotify.: open_app
Das Lied nervt.: media
Der Rechner bleibt.: nothing
What is 4 times three?: nothing
What's twelve times twelve?: nothing
