<!-- Which fields answer which use attributes of Bib-1. The names are those of Zebra's bib1.att. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:m="http://www.loc.gov/MARC21/slim" xmlns:z="http://indexdata.com/zebra-2.0">
  <xsl:template match="/m:record">
    <z:record z:id="{m:controlfield[@tag = '001']}">
      <z:index name="Local-number:w"><xsl:value-of select="m:controlfield[@tag = '001']"/></z:index>
      <z:index name="Date-of-publication:w">
        <xsl:value-of select="substring(m:controlfield[@tag = '008'], 8, 4)"/>
      </z:index>
      <xsl:apply-templates select="m:datafield"/>
    </z:record>
  </xsl:template>

  <xsl:template match="m:datafield">
    <xsl:variable name="indexes">
      <xsl:choose>
        <xsl:when test="contains('245 246', @tag)">Title:w Title:p</xsl:when>
        <xsl:when test="contains('100 110 700 710', @tag)">Author:w Author:p</xsl:when>
        <xsl:when test="contains('084 653', @tag)">Subject-heading:w Subject-heading:p</xsl:when>
        <xsl:when test="contains('490 773', @tag)">Title-series:w</xsl:when>
        <xsl:when test="@tag = '520'">Abstract:w</xsl:when>
        <xsl:when test="@tag = '020'">ISBN:w</xsl:when>
        <xsl:when test="@tag = '024'">Identifier-standard:w</xsl:when>
      </xsl:choose>
    </xsl:variable>
    <z:index name="Any:w {$indexes}">
      <xsl:for-each select="m:subfield[contains('abct', @code)]">
        <xsl:value-of select="concat(., ' ')"/>
      </xsl:for-each>
    </z:index>
    <xsl:for-each select="m:subfield[@code = 'x']">
      <z:index name="ISSN:w"><xsl:value-of select="."/></z:index>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
