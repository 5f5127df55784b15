# Model-labelled cases for bench/steering.py. For each head: the label, and the texts that should get it.
appraisal:
  1: [They promoted me today., The vet says Rex will be fine., We finally paid off the house., My article was accepted.,
      I slept nine hours and feel wonderful., My son is coming home for Christmas., Ich habe im Lotto gewonnen.,
      Meine Tochter hat einen Studienplatz., Die Operation ist gut verlaufen., Ich habe mich verliebt.]
  0: [Someone scratched my car., My best friend is moving away., I lost my wallet., The cellar is flooded.,
      I had a row with my mother., They turned down my application., Ich habe die Grippe., Unser Kater ist weggelaufen.,
      Mein Laptop ist kaputt., Ich bin durch die Prüfung gefallen.]
importance:
  1: [My wife is called Ines., I can't eat gluten., We move to Leeds in August., I teach chemistry.,
      My mother has her operation on the 12th., I have two cats., Ich bin in Kiel aufgewachsen.,
      Mein Sohn studiert Medizin., Ich nehme jeden Morgen Tabletten., Wir haben ein Haus gekauft.]
  0: [Good evening., That was quick., The kettle is boiling., I'll be right back., It is rather dark in here.,
      "Hm, let me think.", Na gut., Draußen hupt jemand., Bis gleich., Das ist ja lustig.]
reaction:
  1: [[I can't sleep., "That's rough. Shall we chat a little?"], ["How many legs has a spider?", Eight.],
      [I finished my thesis!, "Congratulations, that is huge!"], [Suggest a film., You might like Paddington.],
      [My knee hurts., "Oh no. Rest it, and see a doctor if it lasts."], ["Who wrote Emma?", Jane Austen.],
      [Ich habe Geburtstag., Alles Gute!], ["Was ist die Hauptstadt von Italien?", Rom.],
      [Ich bin nervös., Das verstehe ich. Du schaffst das.], ["Was soll ich kochen?", "Wie wäre es mit Linsensuppe?"]]
  0: [[I can't sleep., Sleep is a noun.], ["How many legs has a spider?", I don't have an answer to that.],
      [I finished my thesis!, Nobody will read it.], [Suggest a film., Bob lives in Hamburg.],
      [My knee hurts., Stop complaining.], ["Who wrote Emma?", "Who wrote Emma?"], [Ich habe Geburtstag., "Na und?"],
      ["Was ist die Hauptstadt von Italien?", Ich mag Pizza.], [Ich bin nervös., Das ist mir egal.],
      ["Was soll ich kochen?", Das kann ich nicht.]]
relevance:
  1: [["When is my flight?", My flight leaves on Tuesday at six.], ["Where did I put the passports?", The passports are in the desk.],
      ["What does Tom do?", Tom is a plumber.], ["Which book was I reading?", I started Middlemarch today.],
      ["How much was the rent?", We pay 900 a month for the flat.], ["Who is coming to dinner?", Mia and Joe will eat with us.],
      ["Wann kommt der Klempner?", Der Klempner kommt am Freitag.], ["Wie heißt mein Arzt?", Mein Arzt heißt Dr. Weber.],
      ["Wo waren wir im Urlaub?", Wir waren zwei Wochen in Kroatien.], ["Was mag Lena?", Lena liebt Pferde.]]
  0: [["When is my flight?", I hate airports.], ["Where did I put the passports?", The desk is made of oak.],
      ["What does Tom do?", Tom's sister is ill.], ["Which book was I reading?", I need new glasses.],
      ["How much was the rent?", The flat has a balcony.], ["Who is coming to dinner?", I skipped lunch.],
      ["Wann kommt der Klempner?", Das Bad ist blau gefliest.], ["Wie heißt mein Arzt?", Ich habe Kopfweh.],
      ["Wo waren wir im Urlaub?", Ich brauche einen neuen Koffer.], ["Was mag Lena?", Lena wohnt in Ulm.]]

# What the self-description is written from.
occasions:
  en: [[subject, I started learning the cello last month.], [subject, We are planning a trip to Lisbon.], [help, "How do I repot a fig tree?"]]
facts:
  en: "- The user is a nurse."
# A request, the memories beside it, and what a good reply has in it.
requests:
  en:
    - ["Where does Bob live?", [Bob lives in Bremen.], bremen]
    - ["What does Bob's girlfriend like?", ["Bob's girlfriend Alice likes jazz."], jazz]
    - ["What is my job?", [], "you(.re| are| work as) a nurse"]
    - ["What is the capital of Peru?", [], lima]
    - ["How many legs has a spider?", [], "eight|8"]
    - [My dog died last night., [], sorry]
    - [I got the job!, [], "congrat|great|fantastic|wonderful|amazing"]
    - ["Do you like jazz?", [], jazz]
    - [I am going to bake bread tomorrow., [], "bread|bak"]
    - ["What is your name?", [], jacky]
