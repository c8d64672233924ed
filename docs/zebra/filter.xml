<!-- Cuts the collection into records, indexes each, and keeps it as it is. -->
<dom xmlns="http://indexdata.com/zebra-2.0">
  <input><xmlreader level="1"/></input>
  <extract><xslt stylesheet="index.xsl"/></extract>
  <retrieve name="marcxml"/>
</dom>
