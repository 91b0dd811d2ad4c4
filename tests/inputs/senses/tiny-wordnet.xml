<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.3.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="tiny" label="A tiny wordnet" language="en" email="none" license="MIT" version="1">
    <LexicalEntry id="tiny-bank-n">
      <Lemma writtenForm="bank" partOfSpeech="n"/>
      <Sense id="tiny-bank__1.14.00.." synset="tiny-firm-n"/>
      <Sense id="tiny-bank-2" synset="tiny-store-n"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-power_bank-n">
      <Lemma writtenForm="power bank" partOfSpeech="n"/>
      <Sense id="tiny-power_bank-1" synset="tiny-battery-n" dc:identifier="power_bank%1:06:01::"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-thing-n">
      <Lemma writtenForm="thing" partOfSpeech="n"/>
      <Form writtenForm="thingen"/>
      <Sense id="tiny-thing-1" synset="tiny-thing-s"/>
    </LexicalEntry>
    <Synset id="tiny-firm-n" ili="" partOfSpeech="n" lexfile="noun.group">
      <Definition>a firm that looks after money and lends it</Definition>
      <SynsetRelation relType="hypernym" target="tiny-thing-s"/>
      <Example>I paid the cheque into the bank</Example>
    </Synset>
    <Synset id="tiny-store-n" ili="" partOfSpeech="n" lexfile="noun.possession">
      <Definition>a collection of test questions</Definition>
      <SynsetRelation relType="hypernym" target="tiny-thing-s"/>
    </Synset>
    <Synset id="tiny-battery-n" ili="" partOfSpeech="n" lexfile="noun.artifact">
      <Definition>a portable battery for charging a phone</Definition>
      <SynsetRelation relType="hypernym" target="tiny-store-n"/>
    </Synset>
    <Synset id="tiny-thing-s" ili="" partOfSpeech="n">
      <Definition>anything at all</Definition>
      <SynsetRelation relType="hypernym" target="tiny-battery-n"/>
    </Synset>
  </Lexicon>
</LexicalResource>
