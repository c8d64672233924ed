<!-- A client gets MARCXML, or MARC 21 in ISO 2709 and UTF-8. -->
<yazgfs>
  <server>
    <config>zebra.cfg</config>
    <retrievalinfo>
      <retrieval syntax="usmarc">
        <backend syntax="xml" name="marcxml">
          <marc inputformat="xml" outputformat="marc" inputcharset="utf-8" outputcharset="utf-8"/>
        </backend>
      </retrieval>
      <retrieval syntax="xml">
        <backend syntax="xml" name="marcxml"/>
      </retrieval>
    </retrievalinfo>
  </server>
</yazgfs>
