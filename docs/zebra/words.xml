<!-- Words in any script, without their accents and capitals. -->
<icu_chain locale="en">
  <transform rule="NFD; [:Nonspacing Mark:] Remove; NFC"/>
  <transliterate rule="[:Punctuation:] > ' '"/>
  <tokenize rule="l"/>
  <transform rule="[:WhiteSpace:] Remove"/>
  <casemap rule="l"/>
</icu_chain>
