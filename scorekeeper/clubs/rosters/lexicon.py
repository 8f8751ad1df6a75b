"""Common names in English, French and Polish, without accents.

They serve only as evidence: of which end of a name is which, and of whether a row is a person's.
"""

import re

ENGLISH = """
aaron abbie abigail adrian ahmed aisha alan albert alex alexandra alfie alfred ali alice alison alistair allan
amanda amelia amit amy andrea andrew andy angela anita ann anne annette anthony archie audrey barbara becky
ben bernie beryl beth betty beverley bill billy bob brenda brendan brian bridget bryan callum carl carlos
carol carole caroline carolyn cathy charlie charlotte cheryl chris christina christopher clare cleo clive
colin connor conor craig cynthia dan danny daphne darren dave david dawn debbie deborah derek diana diane dick
don donald donna doreen doris dorothy doug duncan ed eddie edith edna edward eileen elaine eleanor elizabeth
ella ellen ellie elsie emily emma emmanuel eric erin ernest esther ethan eva eve evelyn fatima fiona frances
fred gail gareth gary gavin gemma geoff geoffrey gerald geraldine gill gillian gladys glen glenn gloria greg
gwen hannah harold harriet harry hazel heather helen hilary hilda holly hugh iain ian irene iris isaac isabel
isla ivan ivy jack jackie jake jamie jane janet janice jason jeff jeffrey jennie jennifer jenny jeremy jess
jessica jill jim jimmy jo joan joanne joe john jon jonathan jose josephine josh joshua joyce juan judith judy
julia julian june justin karen kate katherine kathleen kathryn kathy katie keith ken kenneth kerry kevin kim
kirsty larry laura lauren len lesley leslie liam lilian lily linda lisa liz lorna lorraine lucy luis luke
lynda lynn lynne maggie malcolm mandy marcus margaret marilyn marjorie mark martha martyn mary matt matthew
maureen mavis max megan melanie melissa mia michael michelle mick mike mohamed mohammed molly muhammad muriel
nancy natalie natasha nathan neil niamh nick nicola nigel noah nora norma oliver olivia omar oscar pam pamela
pat patricia patrick paul paula pauline peggy penny pete peter phil philip phillip phyllis poppy priya rachel
raj ralph rebecca reg rita rob rod rodney ron ronald rosemary rosie ruby ruth sally sam samantha samuel sandra
sara sarah seamus sean sharon sheila shirley sian siobhan sofia sonia sophia stan stella stephanie stephen
steve steven sue susan sylvia ted terence theresa tim timothy tina toby tom tommy tony tracey tracy trevor val
vanessa vera veronica vicky victor victoria violet vivien wayne wendy will william winifred
"""
FRENCH = """
adelaide adele adeline adrien adrienne agathe agnes aime alain alexandre alexis aline alix alphonse amandine
amelie anais anastasie andree angele angelique anne annick annie antoinette ariane arlette armand armelle aude
auguste augustin aurelie aurelien aurore axel aziz baptiste bastien beatrice benedicte benjamin bernadette
blandine brice brigitte bruno camille capucine carine catherine cecile cedric celia celine chantal chloe
christel christelle christiane christine christophe claire clara claude claudette claudie claudine clemence
clotilde colette coralie corentin corinne cyril cyrille damien danielle delphine denise didier dominique
edmond edouard eliane elisabeth elise elodie eloise emile emilie emmanuelle erwan estelle eugene eugenie
fabien fabienne fabrice fanny felix fernand fernande firmin florence florent florian francine franck francois
francoise frederic frederique gabrielle gael gaelle gaetan gaston genevieve geoffroy georges georgette
germaine ghislaine gilberte gilles ginette gisele gregoire gregory gustave gwenaelle helene heloise henri
henriette honore hugo huguette ines isabelle jacky jacqueline jacques janine jean jeanne jeannette jeannine
jeremie jerome jocelyne joel joelle josette josiane jules julie juliette justine karim karine laetitia laure
laurence lea leo leon leonie liliane lionel loic louise luc luce lucette lucie lucien lucienne lucile ludovic
lydie madeleine mael maelle magali manon marc marcel marcelle margaux margot marguerite marianne marie
marielle marine marius marlene marthe martine maryline maryse maryvonne mathias mathilde matthieu mauricette
maxence maxime maximilien mehdi michele micheline mickael mireille monique murielle myriam nadege nadia nadine
nathalie nelly nicole noelle noemie norbert oceane odette odile pascale patrice paulette perrine philippe
pierre pierrette quentin rachid raphael raymonde regine regis remi renee roberte rolande romain roselyne
sabine sabrina sandrine sebastien serge severine simone solange solene sophie stephane suzanne sylvain
sylviane sylvie theo theodore theophile therese thibault thibaut tristan valentin valentine valerie veronique
victoire virginie viviane xavier yann yannick yolande yves yvette yvonne zoe
"""
POLISH = """
ada adam adela adriana adrianna agata agnieszka ala albin aldona aleks aleksander aleksandra aleksy alfons
alicja alina alojzy amelia anastazja anatol andrzej aneta angelika ania aniela anna antoni antonina apolonia
arek arkadiusz artur asia aurelia bartek bartlomiej bartosz basia beata benedykt bernadeta blazej bogdan bogna
bogumil bogumila bogusia boguslaw boguslawa bohdan boleslaw borys bozena bronislaw bronislawa brygida cecylia
celina cezary czeslaw czeslawa dagmara damian daniela danka danuta darek daria dariusz dawid dominik dominika
donata dorota edmund edyta ela eleonora eliza elzbieta emil emilia ernest erwin eryk eugenia eugeniusz ewa
ewelina fabian felicja feliks ferdynand filip franciszek franek fryderyk gabriela genowefa gertruda gosia
grazyna grzegorz grzesiek gustaw halina hania hanna helena henryk henryka honorata ignacy igor ilona inga
irena ireneusz iwona iza izabela izabella jacek jadwiga jagoda jakub jan janek janina janusz jarek jaroslaw
jerzy joanna jola jolanta jozef jozefa judyta julita juliusz jurek justyna kacper kajetan kamil kamila karol
karolina kasia katarzyna kazik kazimiera kazimierz kinga klara klaudia konrad konstanty kornelia krysia
krystian krystyna krzysiek krzysztof kuba lech lena leokadia leopold leslaw leszek lidia liliana longin lucja
lucjan lucyna ludmila ludwik lukasz maciej maciek magda magdalena maja maksymilian malgorzata marcelina marcin
maria marian marianna mariola mariusz marlena marta martyna maryla marysia marzanna marzena mateusz michal
michalina mieczyslaw mikolaj milena milosz mirek miroslaw miroslawa monika natalia natasza nikodem nikola nina
ola olaf olga oliwia oliwier oskar patrycja patryk paulina pawel piotr piotrek przemek przemyslaw radek
radoslaw rafal regina remigiusz renata roksana romuald roza rozalia ryszard sabina sebastian seweryn slawek
slawomir stanislaw stanislawa staszek stefan stefania sylwester sylwia szymon tadek tadeusz teodor teresa
tomasz tomek tymon tymoteusz urszula waclaw waldemar walenty wanda weronika wieslaw wieslawa wiktor wiktoria
wincenty wioleta wioletta witold wladyslaw wladyslawa wlodzimierz wojciech wojtek zaneta zbigniew zbyszek
zdzislaw zdzislawa zenon zofia zosia zuzanna zygmunt
"""
EITHER = """
alexander allen anderson andre antoine arnaud arnold arthur ashley bailey barry benoit bernard bertrand
blanche bradley bruce cameron carter charles christian clement daniel davis dean denis dennis douglas elliott
etienne francis frank gabriel george gerard germain gilbert gordon grace graham grant guillaume guy harrison
harvey henry herve howard hubert jackson jacob james jay jordan joseph julien kay kelly laurent lawrence lee
leonard lewis lloyd louis lucas marek marion martin mason mathieu maurice michel mitchell morgan murray
nicolas noel norman olivier owen pascal ray raymond remy renaud rene richard robert robin roger roland roman
rose ross roy russell ryan scott simon spencer stanley stewart stuart taylor terry thierry thomas tyler
vincent walter
"""
FAMILIES = """
adams ahmad atkinson aubert aubry bak baker baran barbier barker barnes begum bell benali bennett berger
besson blanc blanchard bonnet boucher bourgeois boyer breton brooks brown brun brunet burton butler campbell
caron carpentier chapman chen chevalier clark clarke cole collet collins cook cooper cox davies dawson day
dixon dubois duda dudek dufour dumas dumont dupond dupont dupuis dupuy durand duval edwards ellis evans fabre
faure fernandez fisher fletcher fleury fontaine ford foster fournier fox fraser gaillard gajda garcia garnier
gauthier gautier gibson girard giraud golab gray green griffiths guerin guillot guyot hall harris hill holmes
huet hughes hunt hussain jenkins johnson joly jones kaczmarek kania kaur kennedy khan king knight kolodziej
kot kowal kozak koziol krawiec krol krupa kumar kurek lacroix lambert leclerc leclercq lecomte lefebvre
lefevre legrand lemaire lemoine leroux leroy lis lopez maj marchand marechal marshall martinez marzec masson
matthews mazur mazurek menard mercier meunier meyer michalak michaud miller millet mills moore moreau morel
morin morris moulin mroz mucha muller murphy musial nguyen nowak palmer parker patel pawlak pawlik pearson
perez perrin perrot petit phillips piatek picard poirier powell price reid renard renault rey reynolds
richards riviere roberts robertson robinson rodriguez rogers rolland rousseau roussel roux royer sanchez
saunders schmitt shah shaw sikora simpson singh smith sowa stepien stevens szulc thompson turner urban vidal
walker walsh wang ward watson webb white wieczorek wilk williams wilson wojcik wood wozniak wright wrobel
wrona young zajac zak zieba
"""

FIRST_ONLY = frozenset((ENGLISH + FRENCH + POLISH).split())
GIVEN_NAMES = FIRST_ONLY | frozenset(EITHER.split())
SURNAMES = frozenset(FAMILIES.split())
LIKE_A_SURNAME = re.compile(
    r".{2,}(?:[sc]k[ia]|dzk[ia]|wicz|cz[yau]k|[cnsl]iak|eau|ault)|(?:mc|o |d ).{3,}|de|du|l[ae]|von"
)
