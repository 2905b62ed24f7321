import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters

from serving import blocks


def test_the_sdks_client_uses_every_tool_as_the_docs_start_it(coast):
    started = json.loads(blocks("embedding.md", "json")[-1])["mcpServers"]["sentirank"]
    arguments, variables = ["-m", started["command"], *started["args"]], os.environ | {"SENTIRANK_DB": coast}

    async def visit():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=variables)) as client:

            async def call(tool, **given):
                return (await client.call_tool(tool, {"catalogue": "coast", **given})).structured_content

            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["rank", "explain", "ask", "summary"]
            assert all(tool.annotations.read_only_hint for tool in tools)
            assert "coast" in client.instructions
            ranking = await call("rank", want="under 102")
            assert [(item["id"], item["price_text"]) for item in ranking["ranking"]] == [("h1", "$101"), ("h2", "$102")]
            assert (await call("explain", item="Hotel 3"))["comparison"]["second"] == "h1"
            answer = await call("ask", item="h1", question="is the staff good?")
            assert (answer["verdict"], answer["fictional"]) == ("yes", False)
            assert {point["aspect"] for point in (await call("summary", item="h8"))["faulted"]} == {"rooms", "service"}
            mistyped = await client.call_tool("rank", {"catalogue": "coats"})
            assert mistyped.is_error and "coast" in mistyped.content[0].text

    asyncio.run(visit())
