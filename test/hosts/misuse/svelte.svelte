<script lang="ts"></script>

<assistant-chat protocol="adk" assistant-id="bank" class="wide"></assistant-chat>
<assistant-chat protocol="smtp"></assistant-chat><!-- wrong -->
<assistant-chat onassistant-status={({ detail }) => detail.state}></assistant-chat><!-- wrong -->
<tool-confirmation request={{ tools: 1 }}></tool-confirmation><!-- wrong -->
<tool-confirmation onconfirm={({ detail }) => detail.toolz}></tool-confirmation><!-- wrong -->
