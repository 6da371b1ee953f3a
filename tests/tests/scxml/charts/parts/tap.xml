<state xmlns="http://www.w3.org/2005/07/scxml" xmlns:xi="http://www.w3.org/2001/XInclude" id="tap">
  <xi:include href="flow.scxml" xpointer="xmlns(s=http://www.w3.org/2005/07/scxml)xpointer(/s:scxml/*)"/>
</state>
