"""Common first names in English, French and Polish, without accents.

They serve only as evidence of which column, or which end of a cell, holds the first names.
"""

ENGLISH = """
alan alex alice amanda amy andrew angela ann anne anthony barbara ben betty bill bob brian carol charles
charlie chris christopher daniel dave david deborah diana donald dorothy edward elizabeth emily emma eric
frank fred gary george grace hannah harry helen henry ian jack james jane janet jason jennifer jessica jim
joan joe john joseph judith julia karen kate keith kenneth kevin laura linda lisa liz lucy margaret mark mary
matthew michael mike nancy oliver olivia pamela patricia patrick paul peter rachel rebecca richard robert
ronald rose ruth sam sandra sarah sean sharon stephen steve steven sue susan thomas tim tom tony william
"""
FRENCH = """
agnes alain alexandre amelie anais andre annie antoine aurelie beatrice benoit bernard brigitte bruno camille
catherine cecile celine chantal chloe christian christiane christine christophe claire claude colette
danielle denis denise didier dominique elise elodie emile emilie etienne fabrice florence francois francoise
frederic genevieve georges gerard gilles guillaume guy helene henri herve hugo ines isabelle jacqueline
jacques jean jeanne jerome joel julie julien laurent lea leo louis louise luc lucas lucie madeleine manon marc
marcel marie martine mathieu maurice michel michele monique nathalie nicolas nicole noemie odile olivier
pascal philippe pierre raymond remi rene roger sebastien serge simone sophie stephane suzanne sylvie therese
thierry valerie veronique vincent xavier yves yvette yvonne zoe
"""
POLISH = """
adam agata agnieszka aleksander aleksandra alicja andrzej anna antoni artur bartosz beata bogdan bozena
czeslaw danuta dariusz dawid dorota elzbieta ewa filip franciszek grazyna grzegorz halina hanna henryk irena
iwona jacek jadwiga jakub jan janina janusz jaroslaw jerzy joanna jolanta jozef justyna kamil karol karolina
katarzyna kazimierz krystyna krzysztof leszek lukasz maciej magdalena malgorzata marcin marek maria marian
mariusz marta mateusz michal miroslaw monika natalia ola pawel piotr rafal renata roman ryszard slawomir
stanislaw stefan szymon tadeusz teresa tomasz urszula wanda wieslaw wladyslaw wojciech zaneta zbigniew
zdzislaw zofia zuzanna
"""

GIVEN_NAMES = frozenset((ENGLISH + FRENCH + POLISH).split())
